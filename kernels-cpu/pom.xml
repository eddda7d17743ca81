<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sheaf</groupId>
    <artifactId>sheaf-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sheaf-kernels-cpu</artifactId>
  <description>SIMD kernels, one matrix per lane, with LAPACK for everything else.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
      <classifier>${native.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${native.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>dev.sheaf</groupId>
      <artifactId>sheaf-kernels-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>derive-single-precision</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>src/build/java/DeriveSinglePrecision.java</argument>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>${project.build.directory}/generated-sources/single</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/single</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>each-width</excludedGroups>
            </configuration>
          </execution>
          <!-- A JVM has one vector width for life. -->
          <execution>
            <id>lanes-128</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>each-width</groups>
              <argLine>${test.jvm.options} -XX:MaxVectorSize=16 -Dsheaf.vectorBits=128</argLine>
              <reportNameSuffix>128</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>lanes-256</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>each-width</groups>
              <argLine>${test.jvm.options} -XX:MaxVectorSize=32 -XX:-PrintWarnings -Dsheaf.vectorBits=256</argLine>
              <reportNameSuffix>256</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>lanes-512</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>each-width</groups>
              <argLine>${test.jvm.options} -XX:+IgnoreUnrecognizedVMOptions -XX:UseAVX=3 -XX:-PrintWarnings -Dsheaf.vectorBits=512</argLine>
              <reportNameSuffix>512</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
