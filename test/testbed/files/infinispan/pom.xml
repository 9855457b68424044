<!-- Lists the jars of the Infinispan server, for the test bed's image. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>testbed</groupId>
  <artifactId>infinispan-image</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.infinispan</groupId>
      <artifactId>infinispan-server-runtime</artifactId>
      <version>${server.version}</version>
    </dependency>
  </dependencies>
  <profiles>
    <!-- Before 16, the class loader is a jar of its own. -->
    <profile>
      <id>15</id>
      <dependencies>
        <dependency>
          <groupId>org.infinispan</groupId>
          <artifactId>infinispan-server-runtime</artifactId>
          <version>${server.version}</version>
          <classifier>loader</classifier>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>16</id>
    </profile>
  </profiles>
  <build>
    <directory>${build.folder}</directory>
  </build>
</project>
