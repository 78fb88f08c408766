<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by pom.xml. Maven's japicmp plugin compares with a repository's artifact, and releases here are git commits. -->
<project name="public-api" default="check">
  <property name="root" location="../.."/>
  <property name="old" location="target/baseline"/>
  <property name="modules" value="metric-api,metrics/testkit,metrics/text,runtime/engine"/>

  <target name="check" depends="javadoc,compare"/>

  <target name="javadoc">
    <delete dir="target/javadoc"/>
    <!-- "missing" would demand a @param and a @return that only repeat each one-line comment. -->
    <javadoc destdir="target/javadoc" classpath="${libraries}" encoding="UTF-8" docencoding="UTF-8"
             windowtitle="Assay ${version}" additionalparam="-quiet -Werror -Xdoclint:all,-missing" failonerror="true">
      <fileset dir="${root}">
        <include name="metric-api/src/main/java/dev/assay/api/*.java"/>
        <include name="metrics/testkit/src/main/java/dev/assay/testkit/*.java"/>
        <include name="metrics/text/src/main/java/dev/assay/metrics/text/*.java"/>
        <include name="runtime/core/src/main/java/dev/assay/*.java"/>
      </fileset>
    </javadoc>
  </target>

  <target name="build-baseline">
    <delete dir="${old}"/>
    <exec executable="git" dir="${root}" resultproperty="archived">
      <arg value="archive"/>
      <arg value="--output=${old}.zip"/>
      <arg value="${baseline}"/>
    </exec>
    <fail message="git has no commit ${baseline}, which assay.api.baseline names. In a shallow clone, fetch it first.">
      <condition><isfailure code="${archived}"/></condition>
    </fail>
    <unzip src="${old}.zip" dest="${old}"/>
    <exec executable="${maven}" dir="${old}" resultproperty="built">
      <arg value="-Dmaven.repo.local=${repository}"/>
      <arg line="--quiet --batch-mode -pl ${modules} -am -Dmaven.test.skip package"/>
    </exec>
    <fail message="The commit ${baseline} could not be built, so the API could not be compared with it. See above.">
      <condition><isfailure code="${built}"/></condition>
    </fail>
  </target>

  <macrodef name="jars">
    <attribute name="property"/>
    <attribute name="under"/>
    <attribute name="api"/>
    <sequential>
      <fileset id="@{property}.files" dir="@{under}">
        <include name="metric-api/target/*.jar"/>
        <include name="metrics/testkit/target/*.jar"/>
        <include name="metrics/text/target/*.jar"/>
        <include name="@{api}/target/*.jar"/>
        <exclude name="**/*-tests.jar"/>
      </fileset>
      <fail message="Expected one jar from each of ${modules} under @{under}. Build them afresh.">
        <condition><resourcecount refid="@{property}.files" when="ne" count="4"/></condition>
      </fail>
      <pathconvert property="@{property}" refid="@{property}.files"/>
    </sequential>
  </macrodef>

  <target name="compare" depends="build-baseline">
    <jars property="before" under="${old}" api="runtime/engine"/>
    <jars property="after" under="${root}" api="runtime/core"/>
    <exec executable="${java.home}/bin/java" resultproperty="compared">
      <arg value="--class-path=${japicmp}"/>
      <arg value="CompareApi.java"/>
      <arg value="${before}"/>
      <arg value="${after}"/>
      <arg value="${libraries}"/>
    </exec>
    <fail message="The public API differs from that of the commit ${baseline} by other than removed.txt. See above.">
      <condition><isfailure code="${compared}"/></condition>
    </fail>
  </target>
</project>
