"""Every page of this package."""

from fastapi import APIRouter

from app.web.offline import routes as offline
from app.web.pages import battle, box, card, chain, coverage, device, ruling
from app.web.versus import routes as versus

router = APIRouter()
for page in (box, card, ruling, chain, battle, versus, coverage, device, offline):
    router.include_router(page.router)
