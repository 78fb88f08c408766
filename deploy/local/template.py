"""template.yaml, with its functions worked out as CloudFormation would for a stack named assay."""

import re
from typing import Any

from cfnlint.decode import cfn_yaml
from function import ROOT

Json = dict[str, Any]

INPUT, OUTPUT, WORK, HISTORY = "input", "output", "work", "history"
ACCOUNT = "123456789012"
NO_VALUE = object()

BUCKETS = {"InputBucket": INPUT, "OutputBucket": OUTPUT, "WorkBucket": WORK, "HistoryBucket": HISTORY}
NAMES = {
    "AWS::AccountId": ACCOUNT,
    "AWS::NoValue": NO_VALUE,
    "AWS::Partition": "aws",
    "AWS::Region": "us-east-1",
    "AWS::StackName": "assay",
    "DeadLetterQueue.Arn": f"arn:aws:sqs:us-east-1:{ACCOUNT}:dead",
    # The tests run the one function under many names.
    "Function.Arn": f"arn:aws:lambda:us-east-1:{ACCOUNT}:function:*",
    "Logs.Arn": f"arn:aws:logs:us-east-1:{ACCOUNT}:log-group:assay:*",
    **BUCKETS,
    **{f"{resource}.Arn": f"arn:aws:s3:::{name}" for resource, name in BUCKETS.items()},
}


class Template:
    def __init__(self, **parameters: str) -> None:
        self.tree = cfn_yaml.load(str(ROOT / "template.yaml"))
        defaults = {name: str(each["Default"]) for name, each in self.tree["Parameters"].items()}
        assert parameters.keys() <= defaults.keys()
        self._names = NAMES | defaults | parameters

    def get(self, resource: str, *path: str | int) -> Any:  # noqa: ANN401 (any JSON)
        """Returns a property of a resource, or a part of one."""
        node = self.tree["Resources"][resource]["Properties"]
        for step in path:
            node = node[step]
        return self.resolve(node)

    def variables(self) -> dict[str, str]:
        shared = self.resolve(self.tree["Globals"]["Function"]["Environment"]["Variables"])
        return shared | self.get("Function", "Environment", "Variables")

    def resolve(self, node: Any) -> Any:  # noqa: ANN401 (any JSON)
        match node:
            case {"Ref": name} | {"Fn::GetAtt": str(name)}:
                return self._names[name]
            case {"Fn::GetAtt": parts}:
                return self._names[".".join(parts)]
            case {"Fn::Sub": text}:
                filled = re.sub(r"\$\{([\w:.]+)}", lambda blank: self._names[blank[1]], text)
                return filled.replace("${!", "${").replace(f"assay-in-{ACCOUNT}-us-east-1", INPUT)
            case {"Fn::If": [condition, then, otherwise]}:
                return self.resolve(then if self.resolve(self.tree["Conditions"][condition]) else otherwise)
            case {"Fn::Not": [operand]}:
                return not self.resolve(operand)
            case {"Fn::Equals": [left, right]}:
                return self.resolve(left) == self.resolve(right)
            case dict():
                assert not any(key.startswith("Fn::") for key in node), node
                return {key: value for key in node if (value := self.resolve(node[key])) is not NO_VALUE}
            case list():
                return [value for value in map(self.resolve, node) if value is not NO_VALUE]
        return node
