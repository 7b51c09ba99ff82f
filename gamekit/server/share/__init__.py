"""The class server: who may come in, and what their pages may do."""
