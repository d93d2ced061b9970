"""What the writer and the reader of patch files agree on."""

from opdiff.edit.merge.steps import Action, Level

FORMAT = 1


def verb_for(action: Action, level: Level) -> str:
    """The key that starts a change: `add`, `add_section`, `change_setting` and so on."""
    return action.value if level is Level.OP else f"{action}_{level}"


VERBS = {verb_for(action, level): (action, level) for action in Action for level in Level}
