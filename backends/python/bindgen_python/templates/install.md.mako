% if about.url:
```sh
pip install "git+${about.url}@v${about.version}"
```

To install this folder instead, run this in it:
% else:
To install it, run this in its folder:
% endif

```sh
pip install .
```
