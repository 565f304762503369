% if is_published:
Its repository is <${about.url}>. To use it, run this in your own module:

```sh
go get ${layout.module}@v${about.version}
```

To use this folder instead:
% else:
To use it, run this in your own module:
% endif

```sh
go mod edit -require=${layout.module}@v${required} -replace=${layout.module}=PATH/TO/THIS/FOLDER
```
