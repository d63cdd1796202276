"""Every route for accounts. They are plain functions, so hashing and SQL run off the event loop."""

from fastapi import APIRouter

from app.web.accounts import administering, entering, links, own

router = APIRouter(include_in_schema=False)
for part in (entering, own, administering, links):
    router.include_router(part.router)
