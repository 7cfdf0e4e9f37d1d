import shutil
import subprocess
from pathlib import Path


def test_an_exercise_and_a_widget(home):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    subprocess.run(["node", Path(__file__).with_name("firefox.js"), firefox, home], check=True)
