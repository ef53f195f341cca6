"""Comparing backends: instances, exports, trials and reports.

A trial is one measurement: one configuration on one instance, in a process of its own.
"""
