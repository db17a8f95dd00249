"""Setting up logging from a dictionary or an INI file."""

from __future__ import annotations

import logging
import logging.handlers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _resolve(name: Any) -> Any:
    """Import what a dotted name refers to. Anything but a string stands for itself."""
    if not isinstance(name, str):
        return name
    reached, *rest = name.split(".")
    try:
        found = __import__(reached)
        for part in rest:
            reached += "." + part
            found = getattr(found, part) if hasattr(found, part) else __import__(reached, fromlist=[part])
    except ImportError as error:
        raise ValueError(f"Cannot resolve {name!r}: {error}") from error
    return found


class BaseConfigurator:
    """Follows the ext:// and cfg:// references in a dictionary."""

    def __init__(self, config: dict) -> None:
        self.config = config

    def resolve(self, s: str) -> Any:
        return _resolve(s)

    def configure_custom(self, config: dict) -> Any:
        """Call the factory under "()" with the other entries, and set the attributes under "."."""
        arguments = self.convert(config)
        attributes = arguments.pop(".", {})
        made = _resolve(arguments.pop("()"))(**arguments)
        for key, value in attributes.items():
            setattr(made, key, value)
        return made

    def convert(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.convert(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.convert, value))
        if not isinstance(value, str) or not value.startswith(("ext://", "cfg://")):
            return value
        if value[0] == "e":
            return self.resolve(value[6:])
        return self._follow(value[6:].replace("[", ".").replace("]", "").split("."))

    def _entry(self, value: Any) -> Any:
        """Follow a reference that stands for a whole table, and leave a table's own references for later."""
        return self.convert(value) if isinstance(value, str) else value

    def _follow(self, path: list[str]) -> Any:
        found = self.config
        for step in path:
            found = self._entry(found)
            found = found[int(step) if step.isdigit() and step not in found else step]
        return self.convert(found)


class DictConfigurator(BaseConfigurator):
    """Builds the objects that a dictionary describes."""

    def __init__(self, config: dict) -> None:
        super().__init__(config)
        self._made: dict[tuple, Any] = {}

    def _follow(self, path: list[str]) -> Any:
        if len(path) == 2 and path[0] in ("formatters", "filters", "handlers"):
            return self._get(path[0][:-1], path[1])
        return super()._follow(path)

    def _get(self, kind: str, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if (kind, name) not in self._made:
            try:
                settings = self.convert(self._entry(self.config[kind + "s"])[name])
                attributes = settings.pop(".", {})
                made = self._made[kind, name] = getattr(self, "_" + kind)(name, settings)
                for key, value in attributes.items():
                    setattr(made, key, value)
            except Exception as error:
                raise ValueError(f"Unable to configure {kind} {name!r}") from error
        return self._made[kind, name]

    def _formatter(self, name: str, settings: dict) -> Any:
        if "()" not in settings:
            options = {key: settings[key] for key in ("validate", "defaults") if key in settings}
            return _resolve(settings.get("class") or logging.Formatter)(
                settings.get("format"), settings.get("datefmt"), settings.get("style", "%"), **options
            )
        factory = _resolve(settings.pop("()"))
        try:
            return factory(**settings)
        except TypeError as error:
            if "format" not in settings or "'format'" not in str(error):
                raise
        settings["fmt"] = settings.pop("format")  # The name that Formatter has for it.
        return factory(**settings)

    def _filter(self, name: str, settings: dict) -> Any:
        return (
            _resolve(settings.pop("()"))(**settings) if "()" in settings else logging.Filter(settings.get("name", ""))
        )

    def _tune(self, target: Any, level: Any, filters: Any) -> None:
        if level is not None:
            target.setLevel(level)
        for each in filters or ():
            if not (isinstance(each, str) or callable(each) or callable(getattr(each, "filter", None))):
                raise ValueError(f"Unable to add filter {each!r}")
            target.addFilter(self._get("filter", each))

    def _queue_handler(self, cls: Any, settings: dict) -> Any:
        """Make a handler with its queue, and the listener that passes records from there to other handlers."""

        def custom(value: Any) -> Any:
            return self.configure_custom(value) if isinstance(value, dict) else _resolve(value)

        given = settings.pop("queue", "queue.Queue")
        queue = _resolve(given)() if isinstance(given, str) else custom(given)
        if not (hasattr(queue, "put_nowait") and hasattr(queue, "get")):
            raise TypeError(f"Invalid queue specifier {given!r}")
        listener = custom(settings.pop("listener", logging.handlers.QueueListener))
        targets = [self._get("handler", name) for name in settings.pop("handlers", ())]
        respect = settings.pop("respect_handler_level", False)
        handler = cls(queue, **settings)
        handler.listener = listener(queue, *targets, respect_handler_level=respect)
        return handler

    def _handler(self, name: str, settings: dict) -> Any:
        formatter, level, filters, factory, cls = [
            settings.pop(key, None) for key in ("formatter", "level", "filters", "()", "class")
        ]
        if "target" in settings:
            settings["target"] = self._get("handler", settings["target"])
        if "flushLevel" in settings:
            settings["flushLevel"] = logging.getLevelNamesMapping().get(settings["flushLevel"], settings["flushLevel"])
        make = _resolve(factory or cls)
        queued = not factory and isinstance(make, type) and issubclass(make, logging.handlers.QueueHandler)
        handler = self._queue_handler(make, settings) if queued else make(**settings)
        handler.name = name
        if formatter:
            handler.setFormatter(self._get("formatter", formatter))
        self._tune(handler, level, filters)
        return handler

    def _logger(self, logger: Any, settings: dict, incremental: bool) -> None:
        self._tune(logger, settings.get("level"), None if incremental else settings.get("filters"))
        if settings.get("propagate") is not None:
            logger.propagate = settings["propagate"]
        if not incremental:
            logger.handlers, logger.disabled = (
                [self._get("handler", name) for name in settings.get("handlers") or ()],
                False,
            )

    def _reset(self, named: Any) -> None:
        logging.shutdown()
        for name, logger in logging.root.manager.loggerDict.items():
            if isinstance(logger, logging.PlaceHolder):
                continue
            if name not in named and any(name.startswith(f"{above}.") for above in named):
                vars(logger).update(level=logging.NOTSET, handlers=[], propagate=True)
            elif name not in named:
                vars(logger)["disabled"] = self.config.get("disable_existing_loggers", True)

    def configure(self) -> None:
        config, incremental = self.config, self.config.get("incremental", False)
        if config.get("version") != 1:
            raise ValueError(
                f"Unsupported version: {config['version']}"
                if "version" in config
                else "dictionary doesn't specify a version"
            )
        loggers = self._entry(config.get("loggers", {}))
        if not incremental:
            self._reset(loggers)
            for kind in "formatter", "filter":
                for name in self._entry(config.get(kind + "s", {})):
                    self._get(kind, name)
        for name, settings in sorted(self._entry(config.get("handlers", {})).items()):
            if not incremental:
                self._get("handler", name)
            elif handler := logging.getHandlerByName(name):
                self._tune(handler, settings.get("level"), None)
            else:
                raise ValueError(f"No handler found with name {name!r}")
        for name, settings in (loggers | ({None: config["root"]} if config.get("root") else {})).items():
            try:
                self._logger(logging.getLogger(name), self.convert(settings), incremental)
            except Exception as error:
                raise ValueError(
                    "Unable to configure " + ("root logger" if name is None else f"logger {name!r}")
                ) from error


dictConfigClass = DictConfigurator


def dictConfig(config: dict) -> None:
    dictConfigClass(config).configure()


def _handler_section(section: Any) -> dict:
    names = dict(vars(logging))
    factory = (
        eval(section["class"], names) if section["class"].partition(".")[0] in names else _resolve(section["class"])
    )

    def make(target: Any = None) -> Any:
        handler = factory(*eval(section.get("args", "()"), names), **eval(section.get("kwargs", "{}"), names))
        if target:
            handler.setTarget(target)
        return handler

    return {"()": make, **{key: section.get(key) or None for key in ("level", "formatter", "target")}}


def _formatter_section(parser: Any, name: str) -> dict:
    settings = dict(parser.items(name, raw=True))
    if "defaults" in settings:
        settings["defaults"] = eval(settings["defaults"], dict(vars(logging)))
    return settings


def _read(source: Any, defaults: Any, encoding: Any) -> Any:
    import configparser
    import os

    if isinstance(source, configparser.RawConfigParser):
        return source
    parser = configparser.ConfigParser(defaults)
    try:
        if hasattr(source, "readline"):
            parser.read_file(source)
        elif not parser.read(source, encoding):
            raise FileNotFoundError(f"{source} doesn't exist")
        elif isinstance(source, str) and not os.path.getsize(source):
            raise RuntimeError(f"{source} is an empty file")
    except configparser.ParsingError as error:
        raise RuntimeError(f"{source} is invalid: {error}")  # noqa: B904 (CPython gives it no cause.)
    return parser


def fileConfig(fname: Any, defaults: Any = None, disable_existing_loggers: bool = True, encoding: Any = None) -> None:
    """Set up logging from the sections of an INI file, given as a path, a file or a parser."""
    parser = _read(fname, defaults, encoding)

    def sections(kind: str) -> dict:
        return {name: parser[f"{kind}_{name}"] for name in parser[kind + "s"]["keys"].replace(",", " ").split()}

    config: dict = {"version": 1, "disable_existing_loggers": disable_existing_loggers, "loggers": {}}
    config["formatters"] = {name: _formatter_section(parser, each.name) for name, each in sections("formatter").items()}
    config["handlers"] = {name: _handler_section(each) for name, each in sections("handler").items()}
    for name, each in sections("logger").items():
        settings = {"level": each.get("level"), "handlers": each["handlers"].replace(",", " ").split()}
        if name == "root":
            config["root"] = settings
        else:
            config["loggers"][each["qualname"]] = settings | {"propagate": each.getint("propagate", 1)}
    dictConfig(config)
