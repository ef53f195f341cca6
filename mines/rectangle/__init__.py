"""Bitboard shortcuts for the plain rectangle. A test holds each equal to the general path."""
