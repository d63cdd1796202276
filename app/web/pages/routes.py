"""Every page of this package."""

from fastapi import APIRouter

from app.web.offline import routes as offline
from app.web.pages import battle, box, card, chain, coverage, device, ruling

router = APIRouter()
for page in (box, card, ruling, chain, battle, coverage, device, offline):
    router.include_router(page.router)
