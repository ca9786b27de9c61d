"""Prints each JSON file under the named folders that the schema on standard input rejects."""
import json
import pathlib
import sys

import jsonschema

schema = json.load(sys.stdin)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for folder in sys.argv[1:]:
    for path in sorted(pathlib.Path(folder).rglob("*.json")):
        document = json.loads(path.read_text(encoding="utf-8-sig"))
        error = jsonschema.exceptions.best_match(validator.iter_errors(document))
        if error:
            print(f"{path}: {list(error.absolute_path)}: {error.message[:200]}")
