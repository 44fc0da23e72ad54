"""DmD: a d20 game run by a GM, with free play and battles on a grid."""
