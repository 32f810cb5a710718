"""Light types that every layer shares. They import nothing heavy, so start-up can use them."""
