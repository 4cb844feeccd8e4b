"""A live game's portal over plain HTTP, on loopback."""

import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.e2e.harness import PASSWORD


class Reader:
    def __init__(self, port, name):
        self._site, self._name = f"http://127.0.0.1:{port}", name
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

    def send(self, path, **fields):
        token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', self.read(path))[0]
        form = urlencode({**fields, "as": self._name, "csrfmiddlewaretoken": token})
        with self._opener.open(self._site + path, form.encode()) as response:
            return response.read().decode()
