"""A phone with Safari's engine, by Selenium, since Playwright drives only its own build of it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.screens import PHONE


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, 60, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def shown(self, selector, words=""):
        """Waits until one is in sight."""

        def first():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (each for each in found if each.is_displayed() and words in each.text), None
            )

        return self.until(first)

    def tap(self, selector, words=""):
        self.until(lambda: self.shown(selector, words).click() or True)

    def value_of(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def assert_sound(self):
        assert self.value_of("document.getElementById('fault').textContent") == ""
        assert self.value_of("document.documentElement.scrollWidth") <= self.value_of("innerWidth")


@contextmanager
def webkit_phone():
    program = shutil.which("WebKitWebDriver")
    if not (program and shutil.which("Xvfb")):
        pytest.skip("webkit2gtk-driver or xvfb is not installed, so WebKit is not tested")
    options = WebKitGTKOptions()
    options.accept_insecure_certs = True  # Its owner taps "visit this website".
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with WebKitGTK(options, WebKitGTKService(program, env=os.environ | display)) as driver:
                driver.set_window_size(**PHONE)
                yield Phone(driver)
        finally:
            screen.terminate()
