<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>native</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <componentDescriptors>
    <componentDescriptor>shared.xml</componentDescriptor>
  </componentDescriptors>

  <fileSets>
    <!-- The executable looks beside itself for the model libraries. -->
    <fileSet>
      <directory>../../runtime/cli/target/native</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <!-- Parts of GraalVM and of its JDK are compiled into the executable. -->
    <fileSet>
      <directory>${env.GRAALVM_HOME}</directory>
      <outputDirectory>licenses/graalvm</outputDirectory>
      <includes>
        <include>*LICENSE*</include>
        <include>legal/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
