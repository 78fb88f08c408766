"""The rights that a request needs, by AWS's documentation, and whether a policy has them, by moto's evaluator.

Moto's own enforcement names S3's actions too coarsely: it knows no s3:GetObjectVersion, for one.
"""

import json
from email.message import Message
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from moto.iam.access_control import IAMPolicy, PermissionResult
from template import ACCOUNT, Json


class Right(NamedTuple):
    action: str
    resource: str


def allows(policy: Json, right: Right) -> bool:
    return IAMPolicy(json.dumps(policy)).is_action_permitted(*right) == PermissionResult.PERMITTED


def actions(statement: Json) -> list[str]:
    return statement["Action"] if isinstance(statement["Action"], list) else [statement["Action"]]


def without(policy: Json, action: str) -> Json:
    statements = [each | {"Action": [a for a in actions(each) if a != action]} for each in policy["Statement"]]
    return policy | {"Statement": statements}


def needed(method: str, url: str, headers: Message, body: bytes) -> list[Right]:
    if target := headers.get("X-Amz-Target"):
        return _for_json(target, json.loads(body))
    if url.startswith("/2015-03-31/functions/"):
        return [Right("lambda:InvokeFunction", unquote(url.split("/")[3]))]
    resource, query = _parse(url)
    if "/" not in resource.rstrip("/"):
        assert method == "GET" and query.keys() & {"versions", "list-type"}, f"{method} {url} is a new kind of call"
        return [Right("s3:ListBucketVersions" if "versions" in query else "s3:ListBucket", resource.rstrip("/"))]
    if method in ("GET", "HEAD"):
        return [Right("s3:GetObjectVersion" if "versionId" in query else "s3:GetObject", resource)]
    if method == "DELETE":
        return [Right("s3:AbortMultipartUpload" if "uploadId" in query else "s3:DeleteObject", resource)]
    rights = [Right("s3:PutObject", resource)]
    if "If-Match" in headers:
        rights.append(Right("s3:GetObject", resource))
    if source := headers.get("x-amz-copy-source"):
        rights.append(Right("s3:GetObject", _parse(source)[0]))
    return rights


def needed_for_404(url: str) -> list[Right]:
    """Without these S3 answers 403. AWS documents only the first; the second is taken as the stricter guess."""
    resource, query = _parse(url)
    listings = ["s3:ListBucket", "s3:ListBucketVersions"] if "versionId" in query else ["s3:ListBucket"]
    return [Right(action, resource.split("/")[0]) for action in listings]


def _parse(url: str) -> tuple[str, dict[str, list[str]]]:
    parts = urlsplit(url)
    return f"arn:aws:s3:::{unquote(parts.path).lstrip('/')}", parse_qs(parts.query, keep_blank_values=True)


def _for_json(target: str, call: Json) -> list[Right]:
    match target:
        case "AWSEvents.PutEvents":
            buses = [entry["EventBusName"] for entry in call["Entries"]]
            return [Right("events:PutEvents", f"arn:aws:events:us-east-1:{ACCOUNT}:event-bus/{bus}") for bus in buses]
        case "AWSStepFunctions.StartExecution":
            return [Right("states:StartExecution", call["stateMachineArn"])]
        case "AmazonSQS.SendMessage":
            return [Right("sqs:SendMessage", f"arn:aws:sqs:us-east-1:{ACCOUNT}:{call['QueueUrl'].split('/')[-1]}")]
    return [Right(target, "*")]
