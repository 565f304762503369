module benchmarks

go 1.21

// The SDK takes the official package's path, so that ./portable builds with either.
require github.com/wamuir/graft v0.0.0

replace github.com/wamuir/graft => ../sdk/go

require tfaddon v0.0.0

replace tfaddon => ../addon/go
