// Package version holds the product's one version.
package version

// Number is the version of the binary, the MCP server and the REST API.
const Number = "0.2.0"

// BuildTags are those of releases and deployments. They leave out the 150 packages that the Firebase SDK
// links for Cloud Storage's direct path, which Aedifica never uses and each start would initialize.
const BuildTags = "disable_grpc_modules"
