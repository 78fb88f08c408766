# What "sam build" runs, in this folder. See Function in template.yaml.
JAR = $(if $(JAVA_HOME),$(JAVA_HOME)/bin/)jar
MODULE = $(CURDIR)/../../runtime/lambda

# Quarkus zips whatever libraries an earlier build left.
build-Function:
	rm -rf "$(MODULE)/target/lib" "$(MODULE)"/target/*.so
	cd ../.. && ./mvnw --quiet --batch-mode -pl runtime/lambda -am -Dmaven.test.skip package
	cd "$(ARTIFACTS_DIR)" && "$(JAR)" -xf "$(MODULE)/target/function.zip"
