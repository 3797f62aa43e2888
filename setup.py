"""Build essrepro from the metadata in settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

parser = ConfigParser(interpolation=None)
parser.read_string(Path("settings.ini").read_text(encoding="utf-8"))
settings = parser["essrepro"]

# Top-level folders that ship inside the package; essrepro/_paths.py finds them again.
BUNDLED = {
    "essrepro._data": "data",
    "essrepro._data.demo": "data/demo",
    "essrepro._reports": "nbs/reports",
}


def lines(key: str) -> list[str]:
    return settings[key].strip().splitlines()


setup(
    name=settings["name"],
    version=settings["version"],
    description=settings["description"],
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license_expression=settings["license"],
    python_requires=f">={settings['min_python']}",
    install_requires=lines("requirements"),
    extras_require={"peers": lines("peer_requirements"), "dev": lines("dev_requirements")},
    entry_points={"console_scripts": lines("console_scripts")},
    packages=[*find_packages(include=["essrepro", "essrepro.*"]), *BUNDLED],
    package_dir={"essrepro": "essrepro", **BUNDLED},
    package_data={"essrepro": ["py.typed"]} | {package: ["*.*"] for package in BUNDLED},
)
