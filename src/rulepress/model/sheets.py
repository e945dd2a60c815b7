"""The shape of a play aid."""

from rulepress.model.base import Described


class Sheet(Described):
    pass
