"""The home screen."""

from netapp.app import NetApp
from netapp.screens.screen import Page


class Home(Page):
    def title(self) -> str:
        return "Net"

    def content(self) -> list[None]:
        return []


def begin(app: NetApp, source: str | None = None) -> None:
    app.open(Home(app))
