"""The typed game model, loaded from YAML with positions."""
