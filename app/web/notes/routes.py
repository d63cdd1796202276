"""Every route for notes."""

from fastapi import APIRouter

from app.web.notes import api, reading, writing

router = APIRouter()
router.include_router(api.router)
router.include_router(writing.router, include_in_schema=False)  # First, or /notes/new would be a note's id.
router.include_router(reading.router, include_in_schema=False)
