# What "sam build" runs, in the checkout's root. SAM copies only this folder. See Function in template.yaml.
JAR = $(if $(JAVA_HOME),$(JAVA_HOME)/bin/)jar
TARGET = $(CURDIR)/runtime/lambda/target

# Quarkus zips whatever libraries an earlier build left.
build-Function:
	rm -rf "$(TARGET)/lib" "$(TARGET)"/*.so
	./mvnw --quiet --batch-mode -pl runtime/lambda -am -Dmaven.test.skip package
	cd "$(ARTIFACTS_DIR)" && "$(JAR)" -xf "$(TARGET)/function.zip"
