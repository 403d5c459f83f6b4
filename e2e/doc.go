// Package e2e drives the real coding agents against a scripted model.
//
//	go test -tags e2e -timeout 30m ./e2e
//
// It needs Linux with user namespaces, unshare, zsh, Node 24.16 or later, and for some tests pwsh,
// bubblewrap and socat. It installs the clients
// with npm, into the folder that SHELLBRAKE_E2E_CLIENTS names if that is set, and reuses what is there.
// The clients then run in a network namespace that has only loopback, so they reach nothing but the model.
package e2e
