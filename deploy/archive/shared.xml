<?xml version="1.0" encoding="UTF-8"?>
<!-- What every archive holds beside its programs. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <files>
    <file>
      <source>target/assay.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>target/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <includes>
        <include>**/*LICEN*</include>
        <include>**/*NOTICE*</include>
        <include>**/*.txt</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>examples/answers.jsonl</include>
        <include>examples/math.jsonl</include>
      </includes>
    </fileSet>
  </fileSets>
</component>
