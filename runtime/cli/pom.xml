<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>assay-cli</artifactId>
  <description>The assay command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- Without a provider, SLF4J would complain on standard error when Parquet is read. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-metrics</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-bertscore</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-similarity</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-classifier</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-models</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>assay</finalName>
    <plugins>
      <!-- One list of all the metrics spares each start a search of every jar. See FirstList in the core. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="list" value="META-INF/services/dev.assay.api.Metric"/>
                <concat destfile="${project.build.outputDirectory}/${list}" fixlastline="true">
                  <fileset dir="../../metrics" includes="*/src/main/resources/${list}"/>
                </concat>
                <concat destfile="${project.build.outputDirectory}/${list}Family" fixlastline="true">
                  <fileset dir="../../metrics" includes="*/src/main/resources/${list}Family"/>
                </concat>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a jar whose classes are unchanged keeps an old Class-Path, which lacks any new metric. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.assay.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <includeScope>runtime</includeScope>
              <includeTypes>jar</includeTypes>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Builds target/native/assay, with the model libraries beside it. It needs GraalVM 25 in GRAALVM_HOME. -->
    <profile>
      <id>native</id>
      <activation>
        <property>
          <name>native</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>model-libraries</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>unpack-dependencies</goal>
                </goals>
                <configuration>
                  <includeArtifactIds>onnxruntime,tokenizers</includeArtifactIds>
                  <includes>**/linux-x64/*.so,**/linux-x86_64/cpu/*.so</includes>
                  <outputDirectory>${project.build.directory}/native</outputDirectory>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.graalvm.buildtools</groupId>
            <artifactId>native-maven-plugin</artifactId>
            <version>0.11.5</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>compile-no-fork</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <mainClass>dev.assay.cli.Main</mainClass>
              <imageName>assay</imageName>
              <outputDirectory>${project.build.directory}/native</outputDirectory>
              <!-- Each of Assay's jars brings its own metadata. -->
              <metadataRepository>
                <enabled>false</enabled>
              </metadataRepository>
              <!-- The builder's locale decides how the executable reads its arguments and file names. -->
              <environment>
                <LC_ALL>C.UTF-8</LC_ALL>
              </environment>
              <buildArgs combine.children="append">
                <!-- Else it would take a text that starts with -D for an option of its own. -->
                <buildArg>-H:+UnlockExperimentalVMOptions</buildArg>
                <buildArg>-H:-ParseRuntimeOptions</buildArg>
                <buildArg>-H:-UnlockExperimentalVMOptions</buildArg>
                <buildArg>--enable-native-access=ALL-UNNAMED</buildArg>
              </buildArgs>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- The server's build needs this module's jar, and passes -DskipNativeBuild. -->
              <skip>${skipNativeBuild}</skip>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The root POM adds a plugin in the system scope, which the native build would leave off its class path. -->
    <profile>
      <id>linked-plugin</id>
      <activation>
        <property>
          <name>assay.plugin</name>
        </property>
      </activation>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <groupId>org.graalvm.buildtools</groupId>
              <artifactId>native-maven-plugin</artifactId>
              <configuration>
                <buildArgs>
                  <buildArg>-cp ${assay.plugin}</buildArg>
                </buildArgs>
              </configuration>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
