package calls

// The AWS SDKs have the same operations as the aws program, so a call to one is restated as that command, and the
// catalog's rules decide. boto3 writes `s3.delete_bucket(Bucket=b)`, and JavaScript `new DeleteBucketCommand({Bucket: b})`.

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/mcp"
)

// removingOperations are how the names of the operations that are worth restating start, in lower case.
var removingOperations = []string{"delete", "terminate", "purge", "batch_delete", "batchdelete"}

// awsCall restates the operation, if any, whose name is the ith token. It returns the index past it.
func (r *reader) awsCall(i int) (Restated, int) {
	function := r.tokens[i].value
	removes := slices.ContainsFunc(removingOperations, func(start string) bool {
		return len(function) > len(start) && strings.EqualFold(function[:len(start)], start)
	})
	if !removes {
		return Restated{}, i
	}
	operation, isCommand := strings.CutSuffix(function, "Command")
	isBoto := r.language == Python && r.at(i-1).is(".") && r.mentions("boto3", "aioboto3")
	isJavaScript := r.language == JavaScript && isCommand && r.at(i-1).is("new")
	_, end, isCall := r.arguments(i + 1)
	if !isCall || !isBoto && !isJavaScript || r.mentions("moto", "aws-sdk-client-mock") {
		return Restated{}, i
	}
	parameters := r.awsParameters(i+1, end)
	if r.aws == nil {
		r.aws = r.awsClient()
	}
	if len(r.aws) == 0 || len(parameters) == 0 {
		return Restated{}, i
	}
	return Restated{Words: slices.Concat(r.aws, []string{kebabCase(operation)}, parameters)}, end
}

// awsParameters returns the named arguments among some tokens, as options. Only a name with a capital counts, which
// tells an SDK's method from the script's own.
func (r *reader) awsParameters(from, to int) (options []string) {
	braces := 0
	for i := from; i < to; i++ {
		t := r.tokens[i]
		isKeyword := r.language == Python && r.at(i+1).is("=")
		isProperty := r.language == JavaScript && braces == 1 && (r.at(i-1).is("{") || r.at(i-1).is(","))
		switch {
		case t.is("{"):
			braces++
		case t.is("}"):
			braces--
		case t.kind != name || !isKeyword && !isProperty || t.value == strings.ToLower(t.value):
		case t.value != "DryRun":
			options = append(options, "--"+kebabCase(t.value)+"="+hole.Any)
		case strings.EqualFold(r.at(i+2).value, "true"):
			options = append(options, "--dry-run")
		}
	}
	return options
}

// awsClient returns the start of a command for the first client that the code makes, or an empty list.
func (r *reader) awsClient() []string {
	service, endpoint := "", []string{}
	for i, t := range r.tokens {
		if t.kind != text {
			continue
		}
		before := r.at(i - 2)
		name, isPackage := strings.CutPrefix(t.value, "@aws-sdk/client-")
		switch {
		case service == "" && (isPackage || slices.Contains([]string{"client", "resource", "service_name"}, before.value)):
			service = r.interpolate(name, 0)
		case before.is("endpoint_url"), before.is("endpoint"):
			endpoint = []string{"--endpoint-url", r.interpolate(t.value, 0)}
		}
	}
	if service == "" {
		return []string{}
	}
	if service == "s3" { // the program's s3 is not the service's own set of operations
		service = "s3api"
	}
	return slices.Concat([]string{"aws"}, endpoint, []string{service})
}

func kebabCase(name string) string { return strings.ReplaceAll(mcp.SnakeCase(name), "_", "-") }
