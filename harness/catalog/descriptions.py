"""What each key of a model means, from the docstring below it.

pydantic can read these itself, but does so as each class is made, and so in every run.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from pydantic import BaseModel


def descriptions(model: type[BaseModel]) -> dict[str, str]:
    """Give each key's description, which is empty if it has none."""
    docstrings: dict[str, str] = {}
    for each in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        docstrings |= _docstrings(each.__module__).get(each.__name__, {})
    fields = model.model_fields.items()
    return {key: field.description or docstrings.get(key, "") for key, field in fields}


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """Give those of a module's classes, by class and key."""
    found: dict[str, dict[str, str]] = {}
    for definition in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(definition, ast.ClassDef):
            own = found[definition.name] = {}
            for pair in pairwise(definition.body):
                match pair:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        own[key] = inspect.cleandoc(text)
    return found
