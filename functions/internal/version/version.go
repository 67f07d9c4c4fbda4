// Package version holds the product's one version.
package version

// Number is the version of the binary, the MCP server and the REST API.
const Number = "0.2.0"
