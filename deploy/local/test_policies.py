"""The gateway enforces the template's policies on every call. These tests show that, and that each right is needed."""

import iam
import pytest
from function import Function, FunctionError
from rows import PERFECT, lines
from stack import INPUT, Stack
from template import Template

# Lambda itself uses these, for the log and the dead letters.
LAMBDA_S_OWN = {"logs:CreateLogStream", "logs:PutLogEvents", "sqs:SendMessage"}
# test_faults.py and test_fan_out.py need these.
FOR_LARGE_UPLOADS = {"s3:AbortMultipartUpload", "states:StartExecution"}
GRANTED = {
    action for each in Template().get("ScoringPolicy", "PolicyDocument", "Statement") for action in iam.actions(each)
}


@pytest.mark.parametrize("action", sorted(GRANTED - LAMBDA_S_OWN - FOR_LARGE_UPLOADS))
def test_a_data_set_is_not_scored_without(stack: Stack, pipeline: Function, action: str) -> None:
    folder = f"denied/{action.replace(':', '-')}"
    stack.upload("denied/assay.json", {"dataset": True})
    stack.upload(f"{folder}/a.jsonl", lines(PERFECT))
    event = stack.upload(f"{folder}/_SUCCESS", b"")
    policies = stack.gateway.policies
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(policies, "pipeline", iam.without(policies["pipeline"], action))
        try:
            pipeline.invoke(event)
            complaint = stack.report(folder)["error"]["message"]
        except FunctionError as error:
            complaint = str(error)
    assert "403" in complaint or "may not read" in complaint
    assert {each.action for each in stack.take_denials()} == {action}
    pipeline.invoke(event)
    assert stack.report(folder)["rows"] == 1


def test_a_deleted_version_is_passed_over(stack: Stack, pipeline: Function) -> None:
    event = stack.upload("erased.jsonl", lines(PERFECT))
    version = event["Records"][0]["s3"]["object"]["versionId"]
    stack.s3.delete_object(Bucket=INPUT, Key="erased.jsonl", VersionId=version)
    pipeline.invoke(event)
    assert not stack.has_report("erased.jsonl")
