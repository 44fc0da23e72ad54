"""The phases are free play, battle and the endings. Each lists the actions that it offers."""
