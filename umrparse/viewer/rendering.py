"""Fills the templates. A page holds its own style and script, and may load nothing else."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_TEMPLATES = Environment(
    loader=PackageLoader("umrparse.viewer"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def _asset(name: str) -> Markup:
    return Markup((files("umrparse.viewer") / "static" / name).read_text(encoding="utf-8"))


def _hash_source(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def render_template(name: str, **values: object) -> str:
    """Fill templates/`name`.html, whose script is static/`name`.js."""
    style, script = _asset("style.css"), _asset(f"{name}.js")
    form_action = "'self'" if name == "form" else "'none'"
    policy = (
        f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)};"
        f" img-src data:; base-uri 'none'; form-action {form_action}"
    )
    template = _TEMPLATES.get_template(f"{name}.html")
    return template.render(style=style, script=script, policy=policy, **values)
