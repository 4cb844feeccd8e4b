"""Everything under /influence/."""

from django.urls import path, re_path

from influence.web import files, serving
from influence.web.pages import PAGES
from influence.web.views import (  # noqa: F401  (each adds its pages)
    approvals,
    assets,
    calendar,
    desk,
    home,
    journal,
    notes,
    orders,
    oversight,
    public,
    questions,
    reports,
    requests,
    signing,
    verbs,
)

app_name = "influence"

urlpatterns = [
    *(path(page.route, serving.serve, {"page": page}, page.name) for page in PAGES.values()),
    path("files/<str:version>/<str:name>", files.serve, name="file"),
    re_path(r"^.*/$", serving.serve, {"page": None}),
]
