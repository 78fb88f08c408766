"""Writes metric specs."""


def spec(metric: str, **options: object) -> str:
    """Quotes each option's value, and leaves out those that are None."""
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in options.items()}
    quoted = [name + '="' + texts[name].replace('"', '""') + '"' for name in options if options[name] is not None]
    return metric + ":" + ",".join(quoted) if quoted else metric
