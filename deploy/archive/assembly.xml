<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <componentDescriptors>
    <componentDescriptor>shared.xml</componentDescriptor>
  </componentDescriptors>

  <files>
    <file>
      <source>../../runtime/cli/src/main/home/bin/assay</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>../../runtime/cli/src/main/home</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/assay</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>../../runtime/cli/target</directory>
      <outputDirectory/>
      <includes>
        <include>assay.jar</include>
        <include>lib/*.jar</include>
      </includes>
      <!-- 93 MB, which the server has too. The launcher uses those. -->
      <excludes>
        <exclude>lib/onnxruntime-*</exclude>
        <exclude>lib/tokenizers-*</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>../../runtime/server/target/quarkus-app</directory>
      <outputDirectory>server</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
