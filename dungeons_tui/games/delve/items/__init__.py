"""Items and coins: carrying, giving, buying and selling them."""
