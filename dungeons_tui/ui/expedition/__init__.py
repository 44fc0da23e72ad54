"""How Expedition looks: its pictures, its list of choices and its forms."""
