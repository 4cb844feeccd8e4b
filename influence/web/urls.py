"""Everything under /influence/. A page that is not in play answers that there is no such page."""

from django.urls import path, re_path

from influence.core import config
from influence.web import feed, files, serving
from influence.web.pages import Page

app_name = "influence"

urlpatterns = [
    *(
        path(page.route, serving.serve, {"page": page}, page.name)
        for page in config.every_part(Page)
    ),
    path("calendar.ics", feed.serve, name="feed"),
    path("files/<str:version>/<str:name>", files.serve, name="file"),
    re_path(r"^.*/$", serving.serve, {"page": None}),
]
