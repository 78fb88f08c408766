AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Assay scores each file that lands in one bucket, and writes its report to another. See docs/deployment.md.

Parameters:
  Packaging:
    Type: String
    AllowedValues: [jvm, native]
    Default: jvm
    Description: What was built. "sam build" builds jvm, and "deploy/up --native" sets native.
  Architecture:
    Type: String
    AllowedValues: [x86_64, arm64]
    Default: x86_64
    Description: A native executable runs only on the kind of processor that built it.
  Metrics:
    Type: String
    Default: ""
    Description: The metrics where no assay.json names any, such as bleu,chrf. If empty, the rows' fields decide.
  MemorySize:
    Type: Number
    MinValue: 512
    MaxValue: 10240
    Default: 3008
    Description: In MB. Each 1,769 MB bring one core.
  DiskSize:
    Type: Number
    MinValue: 512
    MaxValue: 10240
    Default: 2048
    Description: In MB. An xlsx or Parquet upload must fit in it.
  FanOutBytes:
    Type: Number
    MinValue: 1024
    Default: 536870912
    Description: A larger folder, Parquet file or file of uncompressed JSON Lines is split into ranges of half this size.
  FanOutConcurrency:
    Type: Number
    MinValue: 1
    MaxValue: 4000
    Default: 40
    Description: How many ranges of one upload are scored at once.
  PluginLayer:
    Type: String
    Default: ""
    Description: The ARN of a layer version with metric jars in assay/plugins/.
  DictionaryLayer:
    Type: String
    Default: ""
    Description: The ARN of a layer version with the Korean or Japanese dictionary in assay/dictionaries/.
  JudgeUrl:
    Type: String
    Default: ""
    Description: The judge metric's OpenAI-compatible endpoint, such as https://host/v1. Rows are sent to it.
  JudgeModels:
    Type: String
    Default: ""
    Description: The judge models that a request may name, with commas between them.
  JudgeSecret:
    Type: String
    Default: ""
    Description: The name or ARN of a secret in Secrets Manager whose value is the endpoint's key.
  ModelImage:
    Type: String
    Default: ""
    Description: The URI in ECR of an image built from deploy/Dockerfile.models. If empty, there is no model function.
  ModelMemorySize:
    Type: Number
    MinValue: 1024
    MaxValue: 10240
    Default: 3008
    Description: In MB, for the model function.
  ModelFanOutBytes:
    Type: Number
    MinValue: 1024
    Default: 131072
    Description: As FanOutBytes, for an upload whose metrics need a model.
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address that is told when an upload reaches the dead-letter queue.
  GateEmail:
    Type: String
    Default: ""
    Description: An address that is told when a gate fails, or a report holds an error.
  ExistingBucket:
    Type: String
    Default: ""
    Description: A bucket in this Region whose uploads are scored too. Turn on its notifications to EventBridge.
  ExistingPrefix:
    Type: String
    Default: ""
    AllowedPattern: ([A-Za-z0-9._/-]*/)?
    ConstraintDescription: must end in a slash, and have only letters, digits and . _ - /
    Description: The one folder of that bucket that the function may read, such as evals/. If empty, all of it.
  KmsKey:
    Type: String
    Default: ""
    Description: The ARN of a KMS key for the buckets and the functions' environment. If empty, AWS's own keys are used.
  SubnetIds:
    Type: String
    Default: ""
    Description: Private subnets to run the functions in, with commas between them. If empty, they run outside any VPC.
  SecurityGroupIds:
    Type: String
    Default: ""
    Description: Their security groups, with commas between them.
  PermissionsBoundary:
    Type: String
    Default: ""
    Description: The ARN of a policy that bounds each role of the stack.
  LogRetentionDays:
    Type: Number
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365]
    Default: 30

Rules:
  LayerNeedsTheJvm:
    RuleCondition: !Equals [!Ref Packaging, native]
    Assertions:
      - Assert: !Equals [!Ref PluginLayer, ""]
        AssertDescription: A native executable cannot load a layer's jars. Link the plugin in with -Dassay.plugin.
  SubnetsNeedAGroup:
    RuleCondition: !Not [!Equals [!Ref SubnetIds, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref SecurityGroupIds, ""]]
        AssertDescription: Give SecurityGroupIds with SubnetIds.
  PrefixNeedsABucket:
    RuleCondition: !Not [!Equals [!Ref ExistingPrefix, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref ExistingBucket, ""]]
        AssertDescription: ExistingPrefix is a folder of ExistingBucket, so give that too.

Conditions:
  IsNative: !Equals [!Ref Packaging, native]
  HasPlugins: !Not [!Equals [!Ref PluginLayer, ""]]
  HasModels: !Not [!Equals [!Ref ModelImage, ""]]
  HasEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasGateEmail: !Not [!Equals [!Ref GateEmail, ""]]
  HasDictionaries: !Not [!Equals [!Ref DictionaryLayer, ""]]
  HasJudgeSecret: !Not [!Equals [!Ref JudgeSecret, ""]]
  HasExistingBucket: !Not [!Equals [!Ref ExistingBucket, ""]]
  HasExistingPrefix: !Not [!Equals [!Ref ExistingPrefix, ""]]
  HasKey: !Not [!Equals [!Ref KmsKey, ""]]
  HasVpc: !And [!Not [!Equals [!Ref SubnetIds, ""]], !Not [!Equals [!Ref SecurityGroupIds, ""]]]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundary, ""]]

# The input bucket and the state machine have fixed names, which policies spell out: a reference would be a cycle.
Globals:
  Function:
    Timeout: 900
    EphemeralStorage:
      Size: !Ref DiskSize
    KmsKeyArn: !If [HasKey, !Ref KmsKey, !Ref AWS::NoValue]
    VpcConfig: !If
      - HasVpc
      - SubnetIds: !Split [",", !Ref SubnetIds]
        SecurityGroupIds: !Split [",", !Ref SecurityGroupIds]
      - !Ref AWS::NoValue
    Environment:
      Variables:
        ASSAY_METRICS: !Ref Metrics
        ASSAY_OUTPUT_BUCKET: !Ref OutputBucket
        ASSAY_WORK_BUCKET: !Ref WorkBucket
        ASSAY_HISTORY_BUCKET: !Ref HistoryBucket
        ASSAY_EVENT_BUS: default
        ASSAY_STACK: !Ref AWS::StackName
        ASSAY_INPUT_PREFIX: !If [HasExistingPrefix, !Sub "s3://${ExistingBucket}/${ExistingPrefix}", !Ref AWS::NoValue]
        ASSAY_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-fan-out
        ASSAY_FAN_OUT_CONCURRENCY: !Ref FanOutConcurrency
        ASSAY_JUDGE_URL: !Ref JudgeUrl
        ASSAY_JUDGE_MODELS: !Ref JudgeModels
        ASSAY_JUDGE_KEY: !If [HasJudgeSecret, !Sub "{{resolve:secretsmanager:${JudgeSecret}}}", !Ref AWS::NoValue]
        XDG_CACHE_HOME: /tmp/cache
        # Lambda's Java stops at the quick compiler, which suits short calls but not scoring.
        JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=4

Resources:
  InputBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub ${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - {BucketKeyEnabled: true, ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKey}}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            NoncurrentVersionExpiration: {NoncurrentDays: 30}
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}

  OutputBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - {BucketKeyEnabled: true, ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKey}}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}

  WorkBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - {BucketKeyEnabled: true, ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKey}}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            ExpirationInDays: 7
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}

  HistoryBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKey
            - {BucketKeyEnabled: true, ServerSideEncryptionByDefault: {SSEAlgorithm: "aws:kms", KMSMasterKeyID: !Ref KmsKey}}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  # Athena would need quotes around a name with a hyphen.
  HistoryDatabase:
    Type: AWS::Glue::Database
    Properties:
      CatalogId: !Ref AWS::AccountId
      DatabaseInput:
        Name: !Join [_, !Split ["-", !Ref AWS::StackName]]

  # Athena works out the partitions from this pattern, so no crawler has to find them.
  History:
    Type: AWS::Glue::Table
    Properties:
      CatalogId: !Ref AWS::AccountId
      DatabaseName: !Ref HistoryDatabase
      TableInput:
        Name: history
        TableType: EXTERNAL_TABLE
        PartitionKeys:
          - {Name: month, Type: string}
        Parameters:
          classification: json
          projection.enabled: "true"
          projection.month.type: date
          projection.month.format: yyyy-MM
          projection.month.range: 2006-01,NOW
          projection.month.interval: "1"
          projection.month.interval.unit: MONTHS
          storage.location.template: !Sub s3://${HistoryBucket}/month=${!month}/
        StorageDescriptor:
          Location: !Sub s3://${HistoryBucket}/
          InputFormat: org.apache.hadoop.mapred.TextInputFormat
          OutputFormat: org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
          SerdeInfo:
            SerializationLibrary: org.openx.data.jsonserde.JsonSerDe
          Columns:
            - {Name: uploaded_at, Type: string}
            - {Name: input, Type: string}
            - {Name: version, Type: string}
            - {Name: report, Type: string}
            - {Name: status, Type: string}
            - {Name: row_count, Type: bigint}
            - {Name: skipped, Type: bigint}
            - {Name: metric, Type: string}
            - {Name: signature, Type: string}
            - {Name: score, Type: double}
            - {Name: ci_low, Type: double}
            - {Name: ci_high, Type: double}
            - {Name: delta, Type: double}
            - {Name: p_adjusted, Type: double}

  # Without the right to list a bucket, a missing key or version answers 403 in place of 404. That is how assay.json, an
  # earlier report and a deleted upload are looked for. No prefix limits the right, as those requests name none.
  ScoringPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource:
              - !Sub arn:${AWS::Partition}:s3:::${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}/*
              - !If [HasExistingBucket, !Sub "arn:${AWS::Partition}:s3:::${ExistingBucket}/${ExistingPrefix}*", !Ref AWS::NoValue]
          - Effect: Allow
            Action: [s3:ListBucket, s3:ListBucketVersions]
            Resource:
              - !Sub arn:${AWS::Partition}:s3:::${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}
              - !If [HasExistingBucket, !Sub "arn:${AWS::Partition}:s3:::${ExistingBucket}", !Ref AWS::NoValue]
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload]
            Resource:
              - !Sub ${OutputBucket.Arn}/*
              - !Sub ${WorkBucket.Arn}/*
          - Effect: Allow
            Action: s3:ListBucket
            Resource:
              - !GetAtt OutputBucket.Arn
              - !GetAtt WorkBucket.Arn
          - Effect: Allow
            Action: s3:DeleteObject
            Resource: !Sub ${WorkBucket.Arn}/outbox/*
          - Effect: Allow
            Action: s3:PutObject
            Resource: !Sub ${HistoryBucket.Arn}/*
          - Effect: Allow
            Action: events:PutEvents
            Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default
          - !If
            - HasKey
            - Effect: Allow
              Action: [kms:Decrypt, kms:GenerateDataKey]
              Resource: !Ref KmsKey
            - !Ref AWS::NoValue
          - Effect: Allow
            Action: states:StartExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-fan-out
          - Effect: Allow
            Action: sqs:SendMessage
            Resource: !GetAtt DeadLetterQueue.Arn
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt Logs.Arn

  FunctionRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      ManagedPolicyArns:
        - !Ref ScoringPolicy
        - !If [HasVpc, !Sub "arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole", !Ref AWS::NoValue]
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundary, !Ref AWS::NoValue]

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Function:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      ProjectRootDirectory: deploy/sam
      WorkingDirectory: .
    Properties:
      # Maven's copy of function.zip. SAM would take a name that ends in .zip as built, and build nothing.
      CodeUri: runtime/lambda/target/function.package
      Runtime: !If [IsNative, provided.al2023, java21]
      Handler: io.quarkus.amazon.lambda.runtime.QuarkusStreamHandler::handleRequest
      Architectures: [!Ref Architecture]
      MemorySize: !Ref MemorySize
      Role: !GetAtt FunctionRole.Arn
      Layers:
        - !If [HasPlugins, !Ref PluginLayer, !Ref AWS::NoValue]
        - !If [HasDictionaries, !Ref DictionaryLayer, !Ref AWS::NoValue]
      LoggingConfig:
        LogGroup: !Ref Logs
      DeadLetterQueue:
        Type: SQS
        TargetArn: !GetAtt DeadLetterQueue.Arn
      Environment:
        Variables:
          ASSAY_FAN_OUT_BYTES: !Ref FanOutBytes
          ASSAY_MODEL_FUNCTION: !If [HasModels, !GetAtt ModelFunction.Arn, !Ref AWS::NoValue]
          ASSAY_PLUGINS: !If [HasPlugins, /opt/assay/plugins, !Ref AWS::NoValue]
          DISABLE_SIGNAL_HANDLERS: !If [IsNative, "true", !Ref AWS::NoValue]
      Events:
        Upload:
          Type: S3
          Properties:
            Bucket: !Ref InputBucket
            Events: s3:ObjectCreated:*
        Sweep:
          Type: Schedule
          Properties:
            Description: Sends the event of any report whose call died and was not tried again.
            Schedule: rate(1 hour)

  # A bucket has one notification configuration, which is its owner's. EventBridge needs no change to it but a switch.
  ExistingUploads:
    Type: AWS::Events::Rule
    Condition: HasExistingBucket
    Properties:
      EventPattern:
        source: [aws.s3]
        detail-type: [Object Created]
        detail: !If
          - HasExistingPrefix
          - {bucket: {name: [!Ref ExistingBucket]}, object: {key: [{prefix: !Ref ExistingPrefix}]}}
          - {bucket: {name: [!Ref ExistingBucket]}}
      Targets:
        - {Id: function, Arn: !GetAtt Function.Arn}

  ExistingUploadsPermission:
    Type: AWS::Lambda::Permission
    Condition: HasExistingBucket
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref Function
      Principal: events.amazonaws.com
      SourceArn: !GetAtt ExistingUploads.Arn

  # The image sets ASSAY_MODELS to the models that it holds. ONNX Runtime 1.23 does not start on Lambda's arm64.
  # SAM asks for an image repository wherever it reads "PackageType: Image", whatever the Condition. Only a plain function
  # can hide that behind !If, and a plain function must repeat the Globals.
  ModelFunction:
    Type: AWS::Lambda::Function
    Condition: HasModels
    Metadata:
      SkipBuild: true
      # The unreachable branch of PackageType is what hides it from SAM.
      cfn-lint: {config: {ignore_checks: [W1028]}}
    Properties:
      PackageType: !If [HasModels, Image, !Ref AWS::NoValue]
      Code:
        ImageUri: !Ref ModelImage
      Architectures: [x86_64]
      MemorySize: !Ref ModelMemorySize
      Role: !GetAtt FunctionRole.Arn
      LoggingConfig:
        LogGroup: !Ref Logs
      DeadLetterConfig:
        TargetArn: !GetAtt DeadLetterQueue.Arn
      Timeout: 900
      EphemeralStorage:
        Size: !Ref DiskSize
      KmsKeyArn: !If [HasKey, !Ref KmsKey, !Ref AWS::NoValue]
      VpcConfig: !If
        - HasVpc
        - SubnetIds: !Split [",", !Ref SubnetIds]
          SecurityGroupIds: !Split [",", !Ref SecurityGroupIds]
        - !Ref AWS::NoValue
      Environment:
        Variables:
          ASSAY_FAN_OUT_BYTES: !Ref ModelFanOutBytes
          ASSAY_METRICS: !Ref Metrics
          ASSAY_OUTPUT_BUCKET: !Ref OutputBucket
          ASSAY_WORK_BUCKET: !Ref WorkBucket
          ASSAY_HISTORY_BUCKET: !Ref HistoryBucket
          ASSAY_EVENT_BUS: default
          ASSAY_STACK: !Ref AWS::StackName
          ASSAY_INPUT_PREFIX: !If [HasExistingPrefix, !Sub "s3://${ExistingBucket}/${ExistingPrefix}", !Ref AWS::NoValue]
          ASSAY_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-fan-out
          ASSAY_FAN_OUT_CONCURRENCY: !Ref FanOutConcurrency
          ASSAY_JUDGE_URL: !Ref JudgeUrl
          ASSAY_JUDGE_MODELS: !Ref JudgeModels
          ASSAY_JUDGE_KEY: !If [HasJudgeSecret, !Sub "{{resolve:secretsmanager:${JudgeSecret}}}", !Ref AWS::NoValue]
          XDG_CACHE_HOME: /tmp/cache
          JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=4

  FanOut:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-fan-out
      DefinitionUri: deploy/fan-out.asl.json
      DefinitionSubstitutions:
        Partition: !Ref AWS::Partition
        DeadLetterQueue: !Ref DeadLetterQueue
      PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundary, !Ref AWS::NoValue]
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource:
                - !GetAtt Function.Arn
                - !Sub ${Function.Arn}:*
                - !If [HasModels, !GetAtt ModelFunction.Arn, !Ref AWS::NoValue]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt DeadLetterQueue.Arn
            # A Distributed Map runs each range as an execution of this same state machine.
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-fan-out
            - Effect: Allow
              Action: [states:DescribeExecution, states:StopExecution]
              Resource:
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-fan-out:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-fan-out/*

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload has no report, as every try failed. The dead-letter queue says which, and why.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - {Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  GateTopic:
    Type: AWS::SNS::Topic

  GateTopicPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref GateTopic]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sns:Publish
            Resource: !Ref GateTopic

  GateSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasGateEmail
    Properties:
      TopicArn: !Ref GateTopic
      Protocol: email
      Endpoint: !Ref GateEmail

  # A file that cannot be scored has passed no gate either.
  NotPassed:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [assay]
        detail-type: [Report Published]
        detail:
          stack: [!Ref AWS::StackName]
          status: [failed, error]
      Targets:
        - {Id: topic, Arn: !Ref GateTopic, InputPath: $.detail}

Outputs:
  InputBucket:
    Description: Upload files of rows, and assay.json, here.
    Value: !Ref InputBucket
  OutputBucket:
    Description: KEY/report.json appears here.
    Value: !Ref OutputBucket
  Function:
    Description: Invoke this with a request.
    Value: !Ref Function
  ModelFunction:
    Condition: HasModels
    Description: Invoke this with inline rows whose metrics need a model.
    Value: !Ref ModelFunction
  StateMachine:
    Description: Shows the progress of large uploads.
    Value: !Ref FanOut
  DeadLetterQueue:
    Description: Holds the uploads that could not be scored.
    Value: !Ref DeadLetterQueue
  AlarmTopic:
    Description: Is told when the dead-letter queue has a message.
    Value: !Ref AlarmTopic
  GateTopic:
    Description: Is told when a gate fails, or a report holds an error.
    Value: !Ref GateTopic
  HistoryBucket:
    Description: One JSON line for each metric of each report.
    Value: !Ref HistoryBucket
  HistoryTable:
    Description: The same lines, for Athena.
    Value: !Sub ${HistoryDatabase}.${History}
  LogGroup:
    Description: One JSON object for each outcome.
    Value: !Ref Logs
  WorkBucket:
    Description: Holds the ranges' results for a week.
    Value: !Ref WorkBucket
