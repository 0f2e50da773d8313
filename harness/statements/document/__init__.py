"""From a file in any markup to sections of sentences, with their formulas in one notation."""
