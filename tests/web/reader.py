"""A live game's portal over plain HTTP, on loopback."""

from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.e2e.harness import PASSWORD
from tests.web.markup import form_with


class Reader:
    def __init__(self, port, name):
        self._site = f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.send("/influence/sign-in/", do="sign-in", name=name, password=PASSWORD)

    def read(self, path, status=200):
        try:
            response = self._opener.open(self._site + path)
        except HTTPError as error:
            response = error
        with response:
            assert (response.url, response.status) == (self._site + path, status)
            return response.read().decode()

    def send(self, path, do, **fields):
        return self.post(path, form_with(self.read(path), do).pressed(do, **fields))

    def post(self, path, fields):
        with self._opener.open(self._site + path, urlencode(fields).encode()) as response:
            return response.read().decode()
