# bindgen-${name}

A bindgen backend. As it stands, it lists each op's signature in a stand-in language.

```sh
pip install --editable '.[test]'
bindgen generate --target ${name}
pytest
```

To make it write your language, edit these files of `${package}`:

| File | Job |
|---|---|
| `names.py` | Casing, keywords and reserved names |
| `views.py` | Decides all that a template prints for an op |
| `templates/` | Mako files, which only loop and branch |
| `__init__.py` | Declares the options and plans the files |
| `harness.py` | Tells `bindgen verify` how to build the SDK, and later how to call it |
| `check.py` | Stands in for a compiler. Delete it once the harness runs yours |

bindgen's `docs/tutorial.md` takes these steps, and `docs/backends.md` is the reference.
