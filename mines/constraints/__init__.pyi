# The public names. Type checkers read this file, and so does `__init__.py` when it is imported.

from .algorithms import Oracle as Oracle
from .contract import check_algorithm as check_algorithm
from .problem import Because as Because
from .problem import Problem as Problem
from .problem import Weights as Weights
