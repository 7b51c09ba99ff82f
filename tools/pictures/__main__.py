import os
import shutil
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.support.browser import chromium
from tests.support.manual import DOCS
from tools.pictures import MAKERS

if unknown := set(sys.argv[1:]) - set(MAKERS):
    sys.exit(f"Nothing makes {', '.join(unknown)}. These are made: {', '.join(MAKERS)}.")
os.environ.pop("GAMEKIT_DATABASE_URL", None)
with chromium() as browser:
    for make in dict.fromkeys(MAKERS[name] for name in sys.argv[1:] or MAKERS):
        with TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(DOCS / "samples", folder, dirs_exist_ok=True)
            os.environ["GAMEKIT_HOME"] = os.path.join(folder, "home")
            make(browser)
