AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Assay scores each file that lands in one bucket, and writes its report to another. See docs/deployment.md.

Parameters:
  Packaging:
    Type: String
    AllowedValues: [jvm, native]
    Default: jvm
    Description: What runtime/lambda/target/function.zip holds.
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
    Description: A larger upload of uncompressed JSON Lines is split into ranges of half this size.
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

Conditions:
  IsNative: !Equals [!Ref Packaging, native]
  HasPlugins: !Not [!Equals [!Ref PluginLayer, ""]]
  HasModels: !Not [!Equals [!Ref ModelImage, ""]]
  HasEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

# The input bucket and the state machine have fixed names, which policies spell out: a reference would be a cycle.
Globals:
  Function:
    Timeout: 900
    EphemeralStorage:
      Size: !Ref DiskSize
    Environment:
      Variables:
        ASSAY_METRICS: !Ref Metrics
        ASSAY_OUTPUT_BUCKET: !Ref OutputBucket
        ASSAY_WORK_BUCKET: !Ref WorkBucket
        ASSAY_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-fan-out
        ASSAY_FAN_OUT_CONCURRENCY: !Ref FanOutConcurrency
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
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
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
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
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
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            ExpirationInDays: 7
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}

  # s3:ListBucket makes a missing key answer 404, which is how assay.json and an earlier report are looked for.
  ScoringPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource: !Sub arn:${AWS::Partition}:s3:::${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}/*
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload]
            Resource:
              - !Sub ${OutputBucket.Arn}/*
              - !Sub ${WorkBucket.Arn}/*
          - Effect: Allow
            Action: s3:ListBucket
            Resource:
              - !Sub arn:${AWS::Partition}:s3:::${AWS::StackName}-in-${AWS::AccountId}-${AWS::Region}
              - !GetAtt OutputBucket.Arn
              - !GetAtt WorkBucket.Arn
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
      ManagedPolicyArns: [!Ref ScoringPolicy]

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Function:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: runtime/lambda/target/function.zip
      Runtime: !If [IsNative, provided.al2023, java21]
      Handler: io.quarkus.amazon.lambda.runtime.QuarkusStreamHandler::handleRequest
      Architectures: [!Ref Architecture]
      MemorySize: !Ref MemorySize
      Role: !GetAtt FunctionRole.Arn
      Layers: [!If [HasPlugins, !Ref PluginLayer, !Ref AWS::NoValue]]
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

  # The image sets ASSAY_MODELS to the models that it holds. ONNX Runtime 1.23 does not start on Lambda's arm64.
  ModelFunction:
    Type: AWS::Serverless::Function
    Condition: HasModels
    Properties:
      PackageType: Image
      ImageUri: !Ref ModelImage
      # An image ignores this. Without it, "aws cloudformation package" zips and uploads this whole folder.
      CodeUri: runtime/lambda/target/function.zip
      Architectures: [x86_64]
      MemorySize: !Ref ModelMemorySize
      Role: !GetAtt FunctionRole.Arn
      LoggingConfig:
        LogGroup: !Ref Logs
      DeadLetterQueue:
        Type: SQS
        TargetArn: !GetAtt DeadLetterQueue.Arn
      Environment:
        Variables:
          ASSAY_FAN_OUT_BYTES: !Ref ModelFanOutBytes

  FanOut:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-fan-out
      DefinitionUri: deploy/fan-out.asl.json
      DefinitionSubstitutions:
        Partition: !Ref AWS::Partition
        DeadLetterQueue: !Ref DeadLetterQueue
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
  LogGroup:
    Description: One JSON object for each outcome.
    Value: !Ref Logs
  WorkBucket:
    Description: Holds the ranges' results for a week.
    Value: !Ref WorkBucket
