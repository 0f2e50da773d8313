"""Making valid inputs. One builder serves generation, enumeration, mutation and shrinking."""
