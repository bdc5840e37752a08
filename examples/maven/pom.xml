<?xml version="1.0" encoding="UTF-8"?>
<!-- First put the API where Maven finds it; see docs/builds.md. Then "mvn test" or "sojourner test" finds the race. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>shop</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <surefire.version>3.2.5</surefire.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.sojourner-mc</groupId>
      <artifactId>sojourner-api</artifactId>
      <version>1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.9.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.10.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>${surefire.version}</version>
        <configuration>
          <trimStackTrace>false</trimStackTrace>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For an offline build from a copy of Debian's repository, which has a Surefire of its own. -->
    <profile>
      <id>debian</id>
      <activation>
        <file>
          <exists>${maven.repo.local}/org/apache/maven/plugins/maven-surefire-plugin/2.22.3</exists>
        </file>
      </activation>
      <properties>
        <surefire.version>2.22.3</surefire.version>
      </properties>
    </profile>
  </profiles>
</project>
