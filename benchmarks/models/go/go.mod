module client

go 1.21

require tfsdk v0.0.0

// model_clients.py copies this module to a folder beside the SDK that it generates.
replace tfsdk => ../sdk/go
