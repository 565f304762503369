module example.com/model-server

go 1.21

require tfsdk v0.0.0

replace tfsdk => ./sdk/go
