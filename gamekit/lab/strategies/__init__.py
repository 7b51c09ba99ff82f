"""Strategies against each other: is one the best, or does each have an answer?"""
