#!/bin/sh
# Prints the host name.

echo "host: $(hostname)"
