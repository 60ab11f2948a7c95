"""Write seeds, or groups, in the form that `read_seeds` reads."""

from typing import Any

import yaml

from .seeds import LabelSeeds, Seeds


def seeds_text(seeds: Seeds) -> str:
    """Return `seeds` as YAML, with a label that has no settings as a plain list."""
    content = {label: _settings(own) for label, own in seeds.items()}
    return yaml.safe_dump(content, default_flow_style=None, allow_unicode=True, sort_keys=False, width=110)


def _settings(own: LabelSeeds) -> Any:
    plain = [seed for seed in own.seeds if seed not in (*own.positive, *own.negative)]
    lists = {"seeds": plain, "positive": own.positive, "negative": own.negative, "reject": own.reject}
    settings: dict[str, Any] = {key: list(map(str, terms)) for key, terms in lists.items() if terms}
    settings |= {key: value for key in ("unit", "breadth") if (value := getattr(own, key))}
    return settings["seeds"] if list(settings) == ["seeds"] else settings
